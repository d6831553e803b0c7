<?php

Route::get('books/{book:isbn}', [\App\Books::class, 'show']); // route GET /api/books/{book} Books.show
Route::delete('cache', fn () => 1); // route DELETE /api/cache inline
// route GET /api/loans/{loan} Books.show api.loan
Route::apiResource('loans', \App\Books::class)->only('show')->names(['show' => 'api.loan']);
