/** Emulators of the <code>hive</code> command. */
@NullMarked
package com.klarna.hiverunner.sql.cli.hive;

import org.jspecify.annotations.NullMarked;
