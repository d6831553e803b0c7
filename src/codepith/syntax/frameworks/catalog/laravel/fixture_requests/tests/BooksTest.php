<?php

test('books', function () {
    $this->actingAs($user)->getJson("/books/{$book->id}"); // =>? request Books.show
    $this->get('books/7'); // => request Books.show
    $this->get('books'); // => request Books.index
    $this->put(route('books.update', 7)); // => request Books.update
});
