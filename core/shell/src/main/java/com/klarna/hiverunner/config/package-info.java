/** Configuration from system properties, which a test class can override. */
@NullMarked
package com.klarna.hiverunner.config;

import org.jspecify.annotations.NullMarked;
