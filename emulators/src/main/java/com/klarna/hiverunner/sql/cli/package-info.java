/** Emulators of the command shells that run Hive scripts in production. */
@NullMarked
package com.klarna.hiverunner.sql.cli;

import org.jspecify.annotations.NullMarked;
