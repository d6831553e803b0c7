<?php
namespace App;

use Illuminate\View\View;

class Cart { const LIMIT = 5; public function total() {} }
class Bill { public function total() {} }

class Shop
{
    public function show(Cart $cart)
    {
        return view('carts.show', compact('cart'))->with('bill', new Bill()); // => render show.blade.php
    }
}
