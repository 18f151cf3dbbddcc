/** Renders scripts that are Jinja templates, with or without Airflow's names. */
@NullMarked
package dev.skep.templates.internal;

import org.jspecify.annotations.NullMarked;
