<?php

test('books', function () {
    $this->actingAs($user)->getJson("/books/{$book->id}"); // =>? request Books.show
    $this->put(route('books.update', 7)); // => request Books.update
});
