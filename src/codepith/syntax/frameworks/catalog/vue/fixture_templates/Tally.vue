<template>
  <b @click="bump">{{ doubled }}</b> <!-- => use bump, => use doubled -->
  <Row v-slot="{ bump }"> <!-- =>? use bump -->
    {{ bump }} <!-- =>? use bump -->
  </Row>
</template>
<script>
export default {
  computed: { doubled() {} },
  methods: { bump() {} },
};
</script>
<style>
b { color: red; }
</style>
