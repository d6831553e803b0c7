<a href="{{ route('books.show', 7) }}">Read</a> {{-- =>? link Books.show --}}
