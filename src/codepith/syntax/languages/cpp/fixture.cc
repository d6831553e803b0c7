#include <vector>

SHOP_BEGIN_NAMESPACE

namespace shop { //= def module shop +49

using Price = long; //= def type shop.Price
enum class Size : int { Small }; //= def enum shop.Size; def member shop.Size.Small

// Holds things.
class LIB_API Box final : public Base<int> { //= def class shop.Box +17; doc Holds things.; sig class LIB_API Box final : public Base<int>
  Q_OBJECT
 public:
  Box(); //= def method shop.Box.Box
  virtual ~Box() {} //= def method shop.Box.~Box
  Box& operator=(const Box&) = delete; //= def method shop.Box.operator=
  explicit operator bool() const { return true; } //= def method shop.Box.operator bool
  const Item* Find(int id) const LOCKS_EXCLUDED(mutex_); //= def method shop.Box.Find
  template <typename T, ENABLE_IF(sizeof(T) > 1)>
  T& Get() { return value; } //= def method shop.Box.Get -1
  struct Lid { bool open; }; //= def struct shop.Box.Lid; def field shop.Box.Lid.open
 public slots:
  void Shake(); //= def method shop.Box.Shake
 private:
  friend void Peek(Box&);
  DISALLOW_COPY(Box);
  std::vector<Item> items_ GUARDED_BY(mutex_); //= def field shop.Box.items_
};

Box::Box() : items_{1, 2} {} //= def method shop.Box.Box
Box::operator int() const { return 1; } //= def method shop.Box.operator int
int Box::count_ = 0; //= def field shop.Box.count_

template <typename T>
const T* Stack<T>::Top() const { //= def method shop.Stack.Top -1 +4
  Random local(seed);
  struct Hidden { void Run() {} };  //= def struct shop.Stack.Top.Hidden; def method shop.Stack.Top.Hidden.Run
  return R"x(})x";
}

template <typename T> struct Hash {}; //= def struct shop.Hash; text template <typename T> struct Hash {};
template <> struct Hash<Box> {}; //= def struct shop.Hash
template <> void Print<int>(int value) {} //= def function shop.Print
template <typename T> concept Sized = true; //= def interface shop.Sized
bool operator<(const Box& a, const Box& b) { return true; } //= def function shop.operator<
LIB_API Box* NewBox(); //= def function shop.NewBox; text LIB_API Box* NewBox();
constexpr int kLimit = 1'000; //= def constant shop.kLimit

namespace {
auto twice = [](int n) { int local = n; return local; }; //= def variable shop.twice
}

TEST_F(BoxTest, Opens) { Box local(seed); } //= def test shop.BoxTest.Opens
}  // namespace shop

extern "C" int box_size() { return 0; } //= def function box_size; text extern "C" int box_size() { return 0; }
TEST_CASE("a box is empty", "[box]") {} //= def test a box is empty
