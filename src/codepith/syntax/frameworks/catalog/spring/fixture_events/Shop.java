import org.springframework.context.event.EventListener;

class Paid {}
class Refunded {}

class Shop {
    @EventListener
    void thank(Paid event) {}

    void pay(ApplicationEventPublisher publisher) {
        publisher.publishEvent(new Paid()); // => event Shop.thank
        publisher.publishEvent(new Refunded());
    }
}
