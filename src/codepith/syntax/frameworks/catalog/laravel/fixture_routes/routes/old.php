<?php

Route::group(['prefix' => 'old', 'namespace' => 'App'], function () {
    Route::match(['put'], 'lend', 'Books@lend'); // route PUT /admin/old/lend Books.lend
});
