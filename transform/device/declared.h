/* declared.h - The globals that a region's callees name, and that are so declared for the device.
 * Such a variable has one copy there, which all code on the device uses. So it is sent like any
 * section, and is named in no clause. */
#ifndef TRANSFORM_DEVICE_DECLARED_H
#define TRANSFORM_DEVICE_DECLARED_H

#include "transform/device/residence.h"

/* Adds those of a region to its file's. */
void declare_for_device(const Sites *sites, const Site *site);

/* Once all regions have done that: gives the reason why this one must be withdrawn, or NULL. */
const char *settle_declared(const DeviceProgram *program, const Sites *sites, Site *site);

#endif
