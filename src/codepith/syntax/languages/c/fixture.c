#ifndef SHOP_H
#define SHOP_H /* a guard is no symbol */
#include "shop.h"

#define MAX_ITEMS 10 //= def constant MAX_ITEMS
#define TWICE(x) ((x) + (x)) //= def macro TWICE; sig #define TWICE(x) ((x) + (x))
#define SWAP(a, b) /* } */ \ //= def macro SWAP +1
  do { a ^= b; /* { */ b ^= a; } while (0)
#define NOTHING(args...) //= def macro NOTHING

/* One line of an order. */
typedef struct {
  int count; //= def field Item.count
  void (*on_change)(int); //= def field Item.on_change
  char __user *note; //= def field Item.note
} Item; //= def struct Item -4; doc One line of an order.

typedef struct node { //= def struct node +2
  struct node *next; //= def field node.next
} __packed node_t; //= def type node_t -2

typedef struct list { int size; } list; //= def struct list; def field list.size
typedef int (CALLBACK *compare_fn)(_In_ HANDLE, _In_ HANDLE); //= def type compare_fn

enum color { //= def enum color +5
#define XX(name) COLOR_##name,
  ALL_COLORS(XX)
  RED, //= def member RED
  GREEN DEPRECATED("use RED") = 2 //= def member GREEN
};

static const int limit = 3; //= def constant limit
int width, *height; //= def variable width; def variable height; text height
static int hits __read_mostly; //= def variable hits
static DEFINE_MUTEX(lock); //= def variable lock
void (*handler)(int); //= def variable handler

SHOP_EXPORT Item *item_new(int count); //= def function item_new; text SHOP_EXPORT Item *item_new(int count);
API int item_count(void); //= def function item_count; text API int item_count(void);
static DWORD WINAPI worker(void *data); //= def function worker

static __always_inline char ** __init
names(struct node *head) __acquires(lock) //= def function names -1 +8
{
  static int local = 0;
  struct hidden { int field; };
  const char *text = "} int fake() {";
  list_for_each(item, head) {
    container_of(item, struct node, next);
  }
}
EXPORT_SYMBOL(names);

char *old_style(text, size) //= def function old_style +5
  char *text;
  int size;
{
  return text + size;
}

#ifdef _WIN32
int platform(void) { return 1; } //= def function platform
#else
int platform(void) { return 2; } //= def function platform
#endif

#if WIDE
long split(long value) { //= def function split +9
#else
int split(int value) {
#endif
#if A
  if (value) {
#else
  if (!value) {
#endif
  } }

#if 0
int never(void) { it's prose }
#endif

DECLARE_TABLE(struct item, 4)
UNUSED(static void wrapped(int value)) {} //= def function wrapped; text UNUSED(static void wrapped(int value)) {}
SYSCALL_DEFINE2(open, const char *, path, int, flags) {} //= def function open
TEST_IMPL(adds_up) {} //= def test adds_up
TEST(cart, is_empty) {} //= def test cart.is_empty
#endif

void SYM(open_dev)(void) {} //= def function open_dev
API int *NAMED(dev, shut)(int handle); //= def function shut
