/** What a customer buys. */
global with sharing class Cart implements Priced { //= def class Cart +34; doc What a customer buys.; sig global with sharing class Cart implements Priced
    PUBLIC STATIC FINAL Integer MAX_ITEMS = 3; //= def constant Cart.MAX_ITEMS
    public String owner { get; private set; } //= def field Cart.owner; text public String owner { get; private set; }
    public Decimal total { //= def field Cart.total +3
        get { Decimal local = 1; return local; }
        set;
    }
    Map<String, Integer> sizes = new Map<String, Integer>{ 'it\'s }' => 1 }; //= def field Cart.sizes

    public Cart() {} //= def method Cart.Cart

    @AuraEnabled(cacheable=true label='Load')
    public virtual List<Account> load(Id key) { //= def method Cart.load -1 +12; sig public virtual List<Account> load(Id key)
        List<Account> found = [
            SELECT Id, (SELECT Name FROM Contacts) FROM Account WHERE Id = :key
        ];
        upsert found Account.Fields.Key__c;
        insert as user new Account(Name = found[0]?.Name ?? 'none');
        switch on key {
            when 'a', 'b' { return Trigger.new; }
            when else { delete found; }
        }
        System.runAs(someone) { update found; }
        return found;
    }

    override public String toString() { return ''; } //= def method Cart.toString; text override public String toString() { return ''; }
    public enum State { OPEN } //= def enum Cart.State; def member Cart.State.OPEN
    public interface Priced { Decimal price(); } //= def interface Cart.Priced; def method Cart.Priced.price

    @IsTest
    static void addsUp() {} //= def test Cart.addsUp -1
    static testMethod void isEmpty() {} //= def test Cart.isEmpty
    static void testLike() {} //= def method Cart.testLike
}
