<?php

use Illuminate\Support\Facades\Route;

class Books
{
    public function index() {}

    public function show() {}

    public function update()
    {
        return redirect()->route('books.show', 7); // => link Books.show
    }
}

Route::apiResource('books', Books::class);
