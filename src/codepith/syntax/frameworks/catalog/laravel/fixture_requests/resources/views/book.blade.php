<a href="{{ route('books.show', 7) }}">Read</a> {{-- =>? request Books.show --}}
