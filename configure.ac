AC_PREREQ([2.69])
AC_INIT([c2omp], [0.1])
AC_CONFIG_SRCDIR([support/arena.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

# Copying a release can upset its files' times. So make remakes nothing for which it lacks the tool.
AS_IF([eval "$AUTOMAKE --version" > /dev/null 2>&1], [], [: "${enable_maintainer_mode=no}"])
AM_MAINTAINER_MODE([enable])

: "${CFLAGS=-O2 -g}"
AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_SEARCH_LIBS([pow], [m])

AC_ARG_ENABLE([werror],
    [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

# A release tarball holds the generated scanner, parser and rule catalogue. A git checkout does
# not, and needs the tools that make them.
AC_CHECK_PROGS([FLEX], [flex], [false])
AS_IF([test "$FLEX" = false && test ! -f "$srcdir/lexer/scan.c"],
    [AC_MSG_ERROR([a git checkout needs flex; install it, or build from a release tarball])])
AM_CONDITIONAL([HAVE_FLEX], [test "$FLEX" != false])

AC_CHECK_PROGS([BISON], [bison], [false])
AS_IF([test "$BISON" = false && test ! -f "$srcdir/parser/parse.tab.c"],
    [AC_MSG_ERROR([a git checkout needs bison; install it, or build from a release tarball])])
AM_CONDITIONAL([HAVE_BISON], [test "$BISON" != false])

AC_ARG_WITH([yaml],
    [AS_HELP_STRING([--without-yaml], [build without libyaml, and so without --rules FILE])])
have_yaml=no
AS_IF([test "$with_yaml" != no],
    [AC_CHECK_HEADER([yaml.h], [AC_CHECK_LIB([yaml], [yaml_parser_initialize], [have_yaml=yes])])])
AS_IF([test "$have_yaml" = yes],
    [AC_DEFINE([HAVE_YAML], [1], [Rule files can be read.])
     AC_SUBST([YAML_LIBS], [-lyaml])],
    [test "$with_yaml" = yes],
    [AC_MSG_ERROR([--with-yaml was given, but libyaml was not found])],
    [test ! -f "$srcdir/matcher/shipped_rules.c"],
    [AC_MSG_ERROR([a git checkout needs libyaml to compile patterns/*.yaml; install it
(libyaml-dev on Debian, libyaml-devel on Fedora), or build from a release tarball])],
    [AC_MSG_NOTICE([without libyaml, c2omp has its built-in rules but no --rules FILE])])
AM_CONDITIONAL([HAVE_YAML], [test "$have_yaml" = yes])

# Only the unit tests need Check.
AC_MSG_CHECKING([for Check])
AS_IF([CHECK_LIBS=`pkg-config --libs check 2>/dev/null`],
    [have_check=yes CHECK_CFLAGS=`pkg-config --cflags check`], [have_check=no])
AC_MSG_RESULT([$have_check])
AC_SUBST([CHECK_CFLAGS])
AC_SUBST([CHECK_LIBS])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

# c2omp starts no compiler when it runs, so what this one knows is recorded now. CFLAGS are left
# out: they say how to build c2omp, not how its users build their programs.
AC_MSG_CHECKING([for the header folders and predefined macros of $CC])
AS_MKDIR_P([host])
echo > conftest.c
$CC -std=gnu17 -E -v conftest.c 2>&1 >/dev/null |
    sed -n '/^#include <\.\.\.>/,/^End of search list/s/^ \(\/.*\)/\1/p' |
    sed '/ (framework directory)$/d' > host/include-path.txt
$CC -std=gnu17 -dM -E conftest.c 2>&AS_MESSAGE_LOG_FD | sort > host/predefined.h
AS_IF([test -s host/include-path.txt && test -s host/predefined.h],
    [AC_MSG_RESULT([recorded in host/])],
    [AC_MSG_ERROR([$CC does not list them; use gcc 8, clang 6 or later])])

# The program may be copied to Debian, which keeps a part of libc's headers in a folder of its own.
multiarch=/usr/include/`$CC -dumpmachine | sed 's/-.*//'`-linux-gnu
AS_IF([grep -qx /usr/include host/include-path.txt && ! grep -q '^/usr/include/' host/include-path.txt],
    [echo "$multiarch" >> host/include-path.txt])

AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
