package shop

const Limit = 10 //= def constant Limit; text const Limit = 10

const (
	// Open is the first state.
	Open = iota //= def constant Open; doc Open is the first state.
	_
	Paid //= def constant Paid
)

var width, height int //= def variable width; def variable height
var _ Store = (*Cart)(nil)
var hook = func() { var hidden int } //= def variable hook

// Cart holds what is
// about to be bought.
type Cart[T any] struct { //= def struct Cart +4; sig type Cart[T any] struct; doc Cart holds what is about to be bought.
	*sync.Mutex //= def field Cart.Mutex
	Items []T `json:"func Fake() {"` //= def field Cart.Items
	x, y int //= def field Cart.x; def field Cart.y
}

type (
	Store interface { //= def interface Store +3
		io.Closer
		Load(id string) error //= def method Store.Load
	}
	ID = string //= def type ID
)

func (c *Cart[T]) Total( //= def method Cart.Total +5; sig func (c *Cart[T]) Total(tax int) int
	tax int,
) int {
	type local struct{ n int }  //= def struct Cart.Total.local; def field Cart.Total.local.n
	return 0
}

func (Cart[T]) Größe() {} //= def method Cart.Größe
func TestOutsideATestFile() {} //= def function TestOutsideATestFile
