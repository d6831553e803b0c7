<script lang="ts">
function ask(socket) {
  socket.emit("paid"); // =>? event thank
}
</script>
<style>
b { color: red; }
</style>
