<b>{{ $cart->total() }}</b> <!-- => use Cart.total -->
@if (App\Cart::LIMIT) <!-- =>? use App, => use Cart, => use Cart.LIMIT -->
  <x-sum :of="$bill" /> <!-- => render sum.blade.php -->
@endif
