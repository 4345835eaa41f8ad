#include <psoann/base.h>

const char *psoann_version(void)
{
    return PACKAGE_VERSION;
}
