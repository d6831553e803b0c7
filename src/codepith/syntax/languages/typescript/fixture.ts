export type * from "./types";

/** Where carts are kept. */
export interface Store<in out T> extends Base { //= def interface Store +3; doc Where carts are kept.
  readonly size: number; //= def field Store.size; text readonly size: number;
  load(id: { hidden: string }): T; //= def method Store.load
}

export type Id = string | number; //= def type Id; sig export type Id = string | number
type Options = { depth: number; run(): void }; //= def type Options; def field Options.depth; def method Options.run
export const enum Colour { Red, Green = 2 } //= def enum Colour; def member Colour.Red; def member Colour.Green

export function parse(text: string): Id; //= def function parse
export function parse(text: unknown): Id { //= def function parse +3; sig export function parse(text: unknown): Id
  type Local = string;
  return 1;
}
declare function external(): void; //= def function external; text declare function external(): void;
export const identity = <T>(value: T): T => value; //= def function identity
const cast = ((value) => value) as Cast; //= def function cast

@Component({ selector: "cart" })
export abstract class Cart<T> implements Store<T> { //= def class Cart -1 +8; sig export abstract class Cart<T> implements Store<T>
  @Input() items: T[] = []; //= def field Cart.items; sig items: T[] = []
  private handle = (): void => {}; //= def method Cart.handle
  abstract total(): number; //= def method Cart.total
  add(item: T): void; //= def method Cart.add
  // Adds one.
  @Log()
  add(item: unknown) {} //= def method Cart.add -1; doc Adds one.
}

export namespace Shop { //= def module Shop +3
  export const open = true; //= def constant Shop.open
  export function close() {} //= def function Shop.close
}
declare module "cart" {} //= def module cart
