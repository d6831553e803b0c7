<?php

use App\Books;
use App\Home;
use Illuminate\Support\Facades\Route;

Route::get('/', Home::class)->name('home'); // route GET / Home.__invoke home

Route::middleware('auth')->prefix('admin')->name('admin.')->group(function () {
    // route GET /admin/shelves/{shelf}/books/{book} Books.show admin.shelves.books.show
    Route::resource('shelves.books', Books::class)->only(['show']);
    require __DIR__.'/old.php';
});

Route::controller(Books::class)->group(function () {
    Route::post('lend/{id?}', 'lend'); // route POST /lend Books.lend
    // route POST /lend/{id} Books.lend
});
