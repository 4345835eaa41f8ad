AC_PREREQ([2.69])
AC_INIT([pbnn], [1.0.0])
AC_CONFIG_SRCDIR([include/pbnn.h])
AC_CONFIG_AUX_DIR([.autotools])
AC_CONFIG_MACRO_DIR([.autotools])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects serial-tests tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

: "${CFLAGS=-O3 -g}"
: "${AR_FLAGS=cr}"
AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
LT_INIT([pic-only])
PKG_INSTALLDIR

dnl The static libraries take the same objects as the shared ones, so each is compiled just once.
AS_IF([test "$enable_shared" = yes], [COMPILE_ONCE=--tag=disable-static])
AC_SUBST([COMPILE_ONCE])
AS_IF([test "$enable_static" = yes], [PROGRAM_LDFLAGS=-static])
AC_SUBST([PROGRAM_LDFLAGS])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_SEARCH_LIBS([pthread_create], [pthread])
AC_SEARCH_LIBS([sqrt], [m])
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.11])
PKG_CHECK_MODULES([CHECK], [check >= 0.13], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

dnl Where no module is found, as on many clusters, set MPI_CFLAGS and MPI_LIBS.
AC_ARG_WITH([mpi], [AS_HELP_STRING([--with-mpi], [build pbnn-mpi @<:@default: if MPI is found@:>@])],
            [], [with_mpi=auto])
have_mpi=no
AS_IF([test "$with_mpi" != no],
      [for mpi_module in mpi-c mpich ompi-c; do
           PKG_CHECK_EXISTS([$mpi_module], [break])
       done
       PKG_CHECK_MODULES([MPI], [$mpi_module], [have_mpi=yes], [have_mpi=no])])
AS_IF([test "$with_mpi$have_mpi" = yesno], [AC_MSG_ERROR([MPI was not found])])
AM_CONDITIONAL([HAVE_MPI], [test "$have_mpi" = yes])

dnl The Lua modules are built for each version whose headers pkg-config knows, under any usual name.
AC_ARG_WITH([lua], [AS_HELP_STRING([--with-lua@<:@=VERSIONS@:>@],
                [build the Lua modules for some of 5.1,5.2,5.3,5.4,jit @<:@default: all that are found@:>@])],
            [], [with_lua=auto])
AS_CASE([$with_lua], [no], [lua_wanted=], [auto|yes], [lua_wanted='5.1 5.2 5.3 5.4 jit'],
        [lua_wanted=`echo "$with_lua" | tr , ' '`])
test "$enable_shared" = yes || lua_wanted=
AC_MSG_CHECKING([for which versions of Lua to build modules])
LUA_VERSIONS=
for lua_version in $lua_wanted; do
    lua_short=`echo "$lua_version" | tr -d .`
    for lua_package in "lua$lua_version" "lua-$lua_version" "lua$lua_short" lua; do
        AS_CASE([$lua_package:`$PKG_CONFIG --modversion "$lua_package" 2>/dev/null`],
                [luajit:2.*|*:$lua_version|*:$lua_version.*],
                [LUA_VERSIONS="$LUA_VERSIONS $lua_version"
                 AS_VAR_SET([LUA_CFLAGS_$lua_short], [`$PKG_CONFIG --cflags "$lua_package"`])
                 continue 2])
    done
    test "$with_lua" = auto || test "$with_lua" = yes ||
        AC_MSG_ERROR([pkg-config does not find Lua $lua_version])
done
AC_MSG_RESULT([${LUA_VERSIONS:-none}])
AS_CASE([$with_lua:$LUA_VERSIONS], [auto:|no:], [],
        [*:], [AC_MSG_ERROR([the Lua modules need the headers of Lua, and shared libraries])])
AC_SUBST([LUA_VERSIONS])
m4_foreach_w([suffix], [51 52 53 54 jit], [AC_SUBST([LUA_CFLAGS_]suffix)])

dnl Kernels are compiled once for each of these, and lib/base/simd.c tests for the same features.
AC_SUBST([AVX2_CFLAGS], ["-mavx2 -mbmi -mbmi2 -mpopcnt"])
AC_SUBST([AVX512_CFLAGS], ["$AVX2_CFLAGS -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512cd \
-mavx512vbmi -mavx512vbmi2 -mavx512vpopcntdq -mavx512bitalg -mgfni"])
AC_MSG_CHECKING([whether $CC builds the x86-64 kernels])
saved_CFLAGS=$CFLAGS
CFLAGS="$CFLAGS $AVX512_CFLAGS"
AC_LINK_IFELSE([AC_LANG_PROGRAM([[#ifndef __x86_64__
#error not x86-64
#endif]], [[return __builtin_cpu_supports("gfni");]])], [x86_kernels=yes], [x86_kernels=no])
CFLAGS=$saved_CFLAGS
AC_MSG_RESULT([$x86_kernels])
AS_IF([test "$x86_kernels" = yes],
      [AC_DEFINE([HAVE_X86_KERNELS], [1], [Define if the AVX2 and AVX-512 kernels are built.])])
AM_CONDITIONAL([HAVE_X86_KERNELS], [test "$x86_kernels" = yes])

dnl Not Makefile, which is the committed entry point.
AC_CONFIG_FILES([GNUmakefile pbnn.pc psoann.pc])
AC_OUTPUT
