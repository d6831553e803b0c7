<script lang="ts">
import { focus, type Line } from "./shop"; // => use focus, => use Line
let lines: Line[] = []; // => use Line
</script>
{#each lines as line} <!-- => use lines -->
  <b use:focus>{line.price}</b> <!-- => use focus, => use Line.price, =>? use Gift.price -->
{/each}
