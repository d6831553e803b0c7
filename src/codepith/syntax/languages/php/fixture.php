<p>function fake() {}</p>
<?php
namespace Shop\Billing; //= def module Shop\Billing

const LIMIT = 10; //= def constant LIMIT; text const LIMIT = 10;
define('DEBUG', false); //= def constant DEBUG

/** What is about to be bought. */
#[Entity]
final class Cart extends Base //= def class Cart -1 +14; sig final class Cart extends Base; doc What is about to be bought.
{
    const A = 1, B = 2; //= def constant Cart.A; text A = 1; def constant Cart.B
    private array $items = []; //= def field Cart.items; text private array $items = [];

    public static function total(int $tax): int //= def method Cart.total +4; sig public static function total(int $tax): int
    {
        $local = function () {};
        return new class { function hidden() {} };
    }

    #[Test]
    public function addsUp() {} //= def test Cart.addsUp -1

}

interface Store { public function save(); } //= def interface Store; def method Store.save
trait Counts { function count() {} } //= def trait Counts; def method Counts.count
enum State: string { case Open = 'open'; } //= def enum State; def member State.Open

if (!function_exists('cents')) {
    function cents() {} //= def function cents
}
