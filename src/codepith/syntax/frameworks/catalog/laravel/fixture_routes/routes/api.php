<?php

Route::get('books/{book:isbn}', [\App\Books::class, 'show']); // route GET /api/books/{book} Books.show
Route::delete('cache', fn () => 1); // route DELETE /api/cache inline
