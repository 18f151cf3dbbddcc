/** The emulator of the <code>beeline</code> command. */
@NullMarked
package com.klarna.hiverunner.sql.cli.beeline;

import org.jspecify.annotations.NullMarked;
