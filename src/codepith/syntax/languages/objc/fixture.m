#import <Foundation/Foundation.h>

NS_ASSUME_NONNULL_BEGIN

@class Item;
@protocol Priced;

typedef NS_ENUM(NSInteger, CartState) { //= def enum CartState +2
  CartStateOpen NS_SWIFT_NAME(open) = 1, //= def member CartStateOpen
};
typedef void (^CartBlock)(Item *item); //= def type CartBlock
FOUNDATION_EXPORT NSString * const CartDidChange; //= def variable CartDidChange

@protocol Priced <NSObject> //= def interface Priced +3
@optional
- (int)price; //= def method Priced.price
@end

API_AVAILABLE(ios(10))
@interface Cart : NSObject <Priced> { //= def class Cart +7; sig @interface Cart : NSObject
  int _count; //= def field Cart._count
}
@property (nonatomic, copy, nullable) NSString *owner API_AVAILABLE(ios(10)); //= def field Cart.owner
/// Makes a full cart.
+ (instancetype)cartWithItem:(Item *)item count:(int)count; //= def method Cart.cartWithItem; doc Makes a full cart.
- (instancetype)init NS_UNAVAILABLE; //= def method Cart.init
@end

@interface Cart (Sorting) //= def extension Cart +2; sig @interface Cart (Sorting)
- sorted; //= def method Cart.sorted
@end

@implementation Cart //= def class Cart +9
static int twice(int n) { return 2 * n; } //= def function Cart.twice
#pragma mark - It's priced
#if TARGET_OS_IOS
- (void)add:(Item *)item count:(int)count { //= def method Cart.add +3; sig - (void)add:(Item *)item count:(int)count
  int local = 1;
  [self each:^(Item *each) { int inner; }];
}
#endif
@end

NS_ASSUME_NONNULL_END
