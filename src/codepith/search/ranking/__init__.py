"""Orders the passages of the shortlisted files, by a linear model over named signals.

For "discount coupon", `counts` finds both words side by side in `Cart.total`. `signals` turns that into values such
as `words` 1.0 (the best BM25 of any passage) and `phrase` 0.7. `weights` multiplies and sums: one sum ranks `cart.py`
among files, and another ranks `Cart.total` within it. `hits` merges the two into one list.
"""
