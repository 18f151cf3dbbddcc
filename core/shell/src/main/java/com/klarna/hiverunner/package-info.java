/** The shell that tests use, and the JUnit adapters that hand it to them. */
@NullMarked
package com.klarna.hiverunner;

import org.jspecify.annotations.NullMarked;
