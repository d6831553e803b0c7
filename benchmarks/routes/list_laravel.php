<?php
// Prints the routes that Laravel's router makes of routes/web.php and routes/api.php. Run it in the repository,
// with the path of an autoloader for Illuminate. The application is not loaded.
require $argv[1];

$container = new Illuminate\Container\Container;
$router = new class(new Illuminate\Events\Dispatcher($container), $container) extends Illuminate\Routing\Router {
    public function __call($method, $arguments)
    {
        try {
            return parent::__call($method, $arguments);
        } catch (InvalidArgumentException) {
            return null; // A package's own macro.
        }
    }
};
$container->instance('router', $router);
Illuminate\Support\Facades\Facade::setFacadeApplication($container);
class_alias(Illuminate\Support\Facades\Route::class, 'Route');
spl_autoload_register(function ($class) {
    $parts = explode('\\', $class);
    $name = array_pop($parts);
    eval('namespace ' . implode('\\', $parts) . "; class $name { function __invoke() {} static function __callStatic(\$a, \$b) {} }");
});
foreach (['web' => '', 'api' => 'api'] as $name => $prefix) {
    if (is_file("routes/$name.php")) {
        $router->prefix($prefix)->group("routes/$name.php");
    }
}
foreach ($router->getRoutes() as $route) {
    [$class, $action] = explode('@', $route->getAction('uses') instanceof Closure ? '@' : $route->getAction('uses'));
    $file = lcfirst(str_replace('\\', '/', ltrim($class, '\\'))) . '.php';
    if (is_file($file) && !str_contains(file_get_contents($file), "function $action(")) {
        [$file, $action] = ['*', '']; // It is inherited.
    }
    $handler = $class === '' ? "\t*\t" : ($file === '*' || is_file($file) ? "\t$file\t$action" : '');
    $methods = count($route->methods()) > 5 ? ['ANY'] : array_diff($route->methods(), ['HEAD']);
    for ($path = $route->uri(); ; $path = $shorter) {
        foreach ($methods as $method) {
            echo "$method\t$path$handler\n";
        }
        if (($shorter = preg_replace('~/?\{\w+\?\}$~', '', $path)) === $path) {
            break;
        }
    }
}
