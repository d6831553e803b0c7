<script setup>
const books = await $fetch('/api/books') // => request books
</script>
<style>a { color: red }</style>
