package shop;

/** What is about to be bought. */
@Entity(name = "class Fake {")
public class Cart<T> extends Base { //= def class Cart -1 +24; sig public class Cart<T> extends Base; doc What is about to be bought.
    static final int LIMIT = 10; //= def constant Cart.LIMIT; text static final int LIMIT = 10;
    private int width, height = 2; //= def field Cart.width; text width; def field Cart.height; text height = 2
    @Inject
    Store store; //= def field Cart.store -1; sig Store store
    Runnable task = new Runnable() { public void run() {} }; //= def field Cart.task; def method Cart.task.run
    static { class Hidden {} }  //= def class Cart.Hidden

    Cart() {} //= def method Cart.Cart

    @Override
    public int total( //= def method Cart.total -1 +5; sig public int total(@Nullable Tax tax) throws Failure
            @Nullable Tax tax) throws Failure {
        int local = 0;
        class Local {}  //= def class Cart.total.Local
        return local;
    }
    int total() { return 0; } //= def method Cart.total

    enum State { OPEN, PAID { void close() {} }; } //= def enum Cart.State; def member Cart.State.OPEN; def member Cart.State.PAID; def method Cart.State.PAID.close
    record Line(int count) { Line {} } //= def class Cart.Line; def field Cart.Line.count; def method Cart.Line.Line

    @Test void addsUp() {} //= def test Cart.addsUp
    void testify() {} //= def method Cart.testify
}

interface Store { int SIZE = 1; void save(); } //= def interface Store; def constant Store.SIZE; def method Store.save
@interface Audited { String value() default ""; } //= def interface Audited; def method Audited.value
