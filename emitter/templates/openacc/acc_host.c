/* OpenACC's routines, with the host as the only device: all data is present, and is its own copy. */
#define HOLE_ACC_FUNCTION __attribute__((__unused__)) static

HOLE_ACC_FUNCTION int HOLE_ACC_means_host(acc_device_t type)
{
    return type == acc_device_host || type == acc_device_default || type == acc_device_current;
}

HOLE_ACC_FUNCTION int acc_get_num_devices(acc_device_t type)
{
    return HOLE_ACC_means_host(type);
}

HOLE_ACC_FUNCTION void acc_set_device_type(acc_device_t type)
{
    (void)type;
}

HOLE_ACC_FUNCTION acc_device_t acc_get_device_type(void)
{
    return acc_device_host;
}

HOLE_ACC_FUNCTION void acc_set_device_num(int number, acc_device_t type)
{
    (void)number, (void)type;
}

HOLE_ACC_FUNCTION int acc_get_device_num(acc_device_t type)
{
    (void)type;
    return 0;
}

HOLE_ACC_FUNCTION void acc_shutdown(acc_device_t type)
{
    (void)type;
}

HOLE_ACC_FUNCTION void acc_shutdown_device(int number, acc_device_t type)
{
    (void)number, (void)type;
}

HOLE_ACC_FUNCTION int acc_on_device(acc_device_t type)
{
    return type == acc_device_none || HOLE_ACC_means_host(type);
}

HOLE_ACC_FUNCTION void *acc_malloc(__SIZE_TYPE__ bytes)
{
    return bytes ? __builtin_malloc(bytes) : 0;
}

HOLE_ACC_FUNCTION void acc_free(void *data)
{
    __builtin_free(data);
}

HOLE_ACC_FUNCTION void *acc_copyin(void *data, __SIZE_TYPE__ bytes)
{
    (void)bytes;
    return data;
}

HOLE_ACC_FUNCTION void *acc_create(void *data, __SIZE_TYPE__ bytes)
{
    (void)bytes;
    return data;
}

HOLE_ACC_FUNCTION void acc_copyout(void *data, __SIZE_TYPE__ bytes)
{
    (void)data, (void)bytes;
}

HOLE_ACC_FUNCTION void acc_copyout_finalize(void *data, __SIZE_TYPE__ bytes)
{
    (void)data, (void)bytes;
}

HOLE_ACC_FUNCTION void acc_delete(void *data, __SIZE_TYPE__ bytes)
{
    (void)data, (void)bytes;
}

HOLE_ACC_FUNCTION void acc_delete_finalize(void *data, __SIZE_TYPE__ bytes)
{
    (void)data, (void)bytes;
}

HOLE_ACC_FUNCTION void acc_update_device(void *data, __SIZE_TYPE__ bytes)
{
    (void)data, (void)bytes;
}

HOLE_ACC_FUNCTION void acc_update_self(void *data, __SIZE_TYPE__ bytes)
{
    (void)data, (void)bytes;
}

HOLE_ACC_FUNCTION void *acc_deviceptr(void *data)
{
    return data;
}

HOLE_ACC_FUNCTION void *acc_hostptr(void *data)
{
    return data;
}

HOLE_ACC_FUNCTION int acc_is_present(void *data, __SIZE_TYPE__ bytes)
{
    (void)bytes;
    return data != 0;
}

HOLE_ACC_FUNCTION void acc_memcpy_device(void *to, void *from, __SIZE_TYPE__ bytes)
{
    if (bytes && to != from)
        __builtin_memmove(to, from, bytes);
}

HOLE_ACC_FUNCTION void acc_memcpy_to_device(void *to, void *from, __SIZE_TYPE__ bytes)
{
    acc_memcpy_device(to, from, bytes);
}

HOLE_ACC_FUNCTION void acc_memcpy_from_device(void *to, void *from, __SIZE_TYPE__ bytes)
{
    acc_memcpy_device(to, from, bytes);
}

HOLE_ACC_FUNCTION void acc_memcpy_d2d(void *to, void *from, __SIZE_TYPE__ bytes, int to_number, int from_number)
{
    (void)to_number, (void)from_number;
    acc_memcpy_device(to, from, bytes);
}

HOLE_ACC_FUNCTION void acc_attach(void **pointer)
{
    (void)pointer;
}

HOLE_ACC_FUNCTION void acc_detach(void **pointer)
{
    (void)pointer;
}

HOLE_ACC_FUNCTION void acc_detach_finalize(void **pointer)
{
    (void)pointer;
}
