<script setup lang="ts">
import type { Line } from "./shop"; // => use Line
const lines: Line[] = []; // => use Line
</script>
<template>
  <b v-for="(line, n) in lines" :key="line.price" /> <!-- => use lines, => use Line.price, =>? use Gift.price -->
</template>
