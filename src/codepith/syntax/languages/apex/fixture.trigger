trigger CartTrigger on Cart__c (before insert, after update) { //= def trigger CartTrigger +3; sig trigger CartTrigger on Cart__c (before insert, after update)
    Integer local = 1;
    new CartHandler().run();
}
