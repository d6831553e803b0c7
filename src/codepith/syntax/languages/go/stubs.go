// What the standard library's generic types give.
package stubs

type Pointer[T any] interface {
	Load() T
	Swap() T
}
