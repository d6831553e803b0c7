"""Stack traces and compiler errors, from pasted text to lines of this project.

    File "/usr/src/app/shop/cart.py", line 41, in total
      return sum(line.price for line in self.lines)

`frames` reads that as `Frame(path="/usr/src/app/shop/cart.py", line=41, function="total", source="return …")`, with no
knowledge of the project. `locations` finds `shop/cart.py`, and checks that line 41 is still in `total`. If the code
has moved since the trace was printed, it follows the quoted source to its new line.
"""
