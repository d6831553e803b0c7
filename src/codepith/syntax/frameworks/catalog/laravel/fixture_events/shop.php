<?php
use Illuminate\Bus\Queueable;

class Paid {}
class Thank { public function handle(Paid $event) {} }
class Sweep { public function handle() {} }

function pay()
{
    event(new Paid()); // => event Thank.handle
    Paid::dispatch(); // => event Thank.handle
    Sweep::dispatch(); // => event Sweep.handle
    dispatch(new Sweep()); // => event Sweep.handle
}
