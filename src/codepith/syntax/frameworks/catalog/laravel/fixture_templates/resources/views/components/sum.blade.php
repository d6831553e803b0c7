<b>{{ $of->total() }}</b> <!-- => use Bill.total -->
