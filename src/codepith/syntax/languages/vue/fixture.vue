<template>
  <button @click="add">function fake() {}</button>
</template>

<script>
export default {
  methods: {
    add() {}, //= def function add
  },
};
</script>

<script setup lang="ts" generic="T extends Array<string>">
interface Props { label: T } //= def interface Props; def field Props.label
// Empties the cart.
function clear(): void {} //= def function clear; doc Empties the cart.
</script>

<style lang="scss" scoped>
$gap: 1px; //= def variable $gap
</style>
