const std = @import("std");
const limit = 10; //= def constant limit
var count: u8 = 0; //= def variable count

/// What a customer is about to buy.
pub const Cart = struct { //= def struct Cart +8; doc What a customer is about to buy.
    const Self = @This();
    size: u32 = 0, //= def field Cart.size

    pub fn total(self: *Self) u32 { //= def method Cart.total +3; sig pub fn total(self: *Self) u32
        const hidden = "fn fake() void {}";
        return self.size + hidden.len;
    }
};

const Mood = enum { calm, glad }; //= def enum Mood; def member Mood.calm; def member Mood.glad

fn List(comptime T: type) type { //= def struct List +5
    const Hidden = T;
    return struct {
        fn add(item: Hidden) void {} //= def method List.add
    };
}

test "starts empty" {} //= def test starts empty

fn spawn() void { //= def function spawn +5
    const Step = enum { one }; //= def enum spawn.Step; def member spawn.Step.one
    const Worker = struct { //= def struct spawn.Worker +2
        fn run() void {} //= def method spawn.Worker.run
    };
}
