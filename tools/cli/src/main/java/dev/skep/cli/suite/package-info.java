/** What the commands that run YAML tests share: which tests, and in which processes. */
@NullMarked
package dev.skep.cli.suite;

import org.jspecify.annotations.NullMarked;
