<?php

namespace App;

class Books
{
    public function show() {}

    public function lend() {}
}
