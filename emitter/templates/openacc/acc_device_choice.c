/* The routines that count devices, choose one, and shut it down. */

/* OpenMP does not tell a device's maker, so every type but the host means its devices. */
HOLE_ACC_FUNCTION int HOLE_ACC_means_host(acc_device_t type)
{
    return type == acc_device_host || (type == acc_device_current && !HOLE_ACC_current()) ||
           (type == acc_device_default && !HOLE_ACC_default_device());
}

HOLE_ACC_FUNCTION int acc_get_num_devices(acc_device_t type)
{
    if (HOLE_ACC_means_host(type))
        return 1;
    return type != acc_device_none && HOLE_ACC_default_device() ? HOLE_ACC_omp_count() : 0;
}

HOLE_ACC_FUNCTION void acc_set_device_type(acc_device_t type)
{
    if (type != acc_device_current && type != acc_device_none)
        HOLE_ACC_chosen_type = type;
}

HOLE_ACC_FUNCTION acc_device_t acc_get_device_type(void)
{
    if (!HOLE_ACC_current())
        return acc_device_host;
    return HOLE_ACC_chosen_type > acc_device_host ? HOLE_ACC_chosen_type : acc_device_not_host;
}

HOLE_ACC_FUNCTION void acc_set_device_num(int number, acc_device_t type)
{
    acc_set_device_type(type);
    if (!HOLE_ACC_current())
        return;
    if (number >= HOLE_ACC_omp_count())
        HOLE_ACC_fail(0, "there is no device of that number");
    HOLE_ACC_omp_choose(number < 0 ? 0 : number);
}

HOLE_ACC_FUNCTION int acc_get_device_num(acc_device_t type)
{
    return HOLE_ACC_means_host(type) || !HOLE_ACC_default_device() ? 0 : HOLE_ACC_omp_default();
}

/* Frees the data of that device, or of all for a negative number. */
HOLE_ACC_FUNCTION void acc_shutdown_device(int number, acc_device_t type)
{
    HOLE_ACC_device *device;
    long i;
    if (HOLE_ACC_means_host(type))
        return;
    HOLE_ACC_lock();
    for (device = HOLE_ACC_devices; device; device = device->next)
        for (i = number < 0 || number == device->number ? device->present.count : 0; i-- > 0;)
            if (!device->present.at[i].is_fixed && !device->present.at[i].structured)
                HOLE_ACC_destroy(device, &device->present.at[i]);
    HOLE_ACC_unlock();
}

HOLE_ACC_FUNCTION void acc_shutdown(acc_device_t type)
{
    acc_shutdown_device(-1, type);
}
