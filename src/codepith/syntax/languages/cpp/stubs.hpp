// What the common library types give. An iterator stands for what it points to, as a pointer does.

template <class A, class B> struct pair { A first; B second; };

template <class T> struct range { T __iterate__(); T begin(); T cbegin(); T rbegin(); };
template <class T> struct vector : range<T> { T __subscript__(); T at(); T front(); T back(); T emplace_back(); };
template <class T> struct array : vector<T> {};
template <class T> struct deque : vector<T> {};
template <class T> struct list : vector<T> {};
template <class T> struct span : vector<T> {};
template <class T> struct initializer_list : range<T> {};
template <class T> struct queue { T front(); T back(); };
template <class T> struct stack { T top(); };
template <class T> struct priority_queue : stack<T> {};
template <class T> struct set : range<T> { T find(); };
template <class T> struct multiset : set<T> {};
template <class T> struct unordered_set : set<T> {};

template <class K, class V> struct map : set<pair<K, V>> { V __subscript__(); V at(); };
template <class K, class V> struct multimap : map<K, V> {};
template <class K, class V> struct unordered_map : map<K, V> {};

template <class T> struct optional { T value(); T value_or(); };
template <class T> struct weak_ptr { T lock(); };
template <class T> struct atomic { T load(); };
template <class T> struct future { T get(); };
