<script lang="ts">
  export let count: number = 0; //= def variable count
  const add = (): void => { count += 1; }; //= def function add
</script>

{#if count}<button on:click={add}>function fake() {count}</button>{/if}

<style>
  button { color: red } /*= def rule button */
</style>
