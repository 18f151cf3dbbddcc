/** Fixtures: rows put into a table from code, an inline table or a file. */
@NullMarked
package com.klarna.hiverunner.data;

import org.jspecify.annotations.NullMarked;
