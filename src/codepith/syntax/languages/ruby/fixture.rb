# frozen_string_literal: true
module Shop #= def module Shop +33
  LIMIT = 10 #= def constant Shop.LIMIT
  HELP = <<~TEXT #= def constant Shop.HELP +2
    def fake; end
  TEXT
  Line = Struct.new(:count) do #= def class Shop.Line +2
    def empty?; end #= def method Shop.Line.empty?
  end

  # What is about to be bought.
  class Cart < Base #= def class Shop.Cart +20; sig class Cart < Base; doc What is about to be bought.
    attr_reader :items, :owner #= def method Shop.Cart.items; text :items; def method Shop.Cart.owner
    attr_accessor :note #= def method Shop.Cart.note; text attr_accessor :note
    @@count = 0 #= def field Shop.Cart.@@count

    def self.build(items) #= def method Shop.Cart.build +3; sig def self.build(items)
      local = 1
      new
    end

    def total #= def method Shop.Cart.total +1; sig def total
    end
    alias sum total #= def method Shop.Cart.sum
    def note=(text) = nil #= def method Shop.Cart.note=
    def <=>(other); end #= def method Shop.Cart.<=>
    private def hidden; end #= def method Shop.Cart.hidden

    class << self
      def empty; end #= def method Shop.Cart.empty
    end
  end

  def Shop.open; end #= def method Shop.open
end

class Shop::Till; end #= def class Shop.Till
def main; end #= def function main
