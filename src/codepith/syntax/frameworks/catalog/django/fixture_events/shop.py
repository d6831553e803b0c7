from django.db.models.signals import post_save
from django.dispatch import Signal, receiver

paid, refunded = Signal(), Signal()


class Cart(Model): ...


class Bill(Model): ...


@receiver(paid)
def thank(): ...


@receiver(post_save, sender=Cart)
def recount(): ...


def apologise(): ...


refunded.connect(apologise)


def pay(cart: Cart, bill: Bill, sender):
    paid.send(sender=Cart)  # => event thank
    refunded.send_robust(None)  # => event apologise
    cart.save()  # => event recount
    Cart.objects.create()  # => event recount
    post_save.send(sender)  # =>? event recount
    post_save.send(Bill)
    bill.save()
