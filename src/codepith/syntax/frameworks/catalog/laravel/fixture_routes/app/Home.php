<?php

namespace App;

class Home
{
    public function __invoke() {}
}
