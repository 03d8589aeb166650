/* All work is done before its directive or routine returns, so no queue ever holds any. */
HOLE_ACC_FUNCTION int acc_async_test(int queue)
{
    (void)queue;
    return 1;
}

HOLE_ACC_FUNCTION int acc_async_test_device(int queue, int number)
{
    (void)queue, (void)number;
    return 1;
}

HOLE_ACC_FUNCTION int acc_async_test_all(void)
{
    return 1;
}

HOLE_ACC_FUNCTION int acc_async_test_all_device(int number)
{
    (void)number;
    return 1;
}

HOLE_ACC_FUNCTION void acc_wait(int queue)
{
    (void)queue;
}

HOLE_ACC_FUNCTION void acc_wait_device(int queue, int number)
{
    (void)queue, (void)number;
}

HOLE_ACC_FUNCTION void acc_wait_async(int queue, int waiter)
{
    (void)queue, (void)waiter;
}

HOLE_ACC_FUNCTION void acc_wait_device_async(int queue, int waiter, int number)
{
    (void)queue, (void)waiter, (void)number;
}

HOLE_ACC_FUNCTION void acc_wait_all(void)
{
}

HOLE_ACC_FUNCTION void acc_wait_all_device(int number)
{
    (void)number;
}

HOLE_ACC_FUNCTION void acc_wait_all_async(int waiter)
{
    (void)waiter;
}

HOLE_ACC_FUNCTION void acc_wait_all_device_async(int waiter, int number)
{
    (void)waiter, (void)number;
}

HOLE_ACC_FUNCTION void acc_async_wait(int queue)
{
    (void)queue;
}

HOLE_ACC_FUNCTION void acc_async_wait_all(void)
{
}

HOLE_ACC_FUNCTION int acc_wait_any(int count, int *queues)
{
    int i;
    for (i = 0; i < count; i++)
        if (queues[i] != acc_async_sync)
            return i;
    return -1;
}

HOLE_ACC_FUNCTION int acc_wait_any_device(int count, int *queues, int number)
{
    (void)number;
    return acc_wait_any(count, queues);
}

/* Weak, so that all files of the program share it. */
__attribute__((__weak__)) __thread int HOLE_ACC_default_queue;

HOLE_ACC_FUNCTION int acc_get_default_async(void)
{
    return HOLE_ACC_default_queue;
}

HOLE_ACC_FUNCTION void acc_set_default_async(int queue)
{
    if (queue != acc_async_noval)
        HOLE_ACC_default_queue = queue == acc_async_default ? 0 : queue;
}

HOLE_ACC_FUNCTION void acc_init(acc_device_t type)
{
    acc_set_device_type(type);
}

HOLE_ACC_FUNCTION void acc_init_device(int number, acc_device_t type)
{
    acc_set_device_num(number, type);
}

/* OpenMP does not tell how much memory a device has, and 0 says so. */
HOLE_ACC_FUNCTION __SIZE_TYPE__ acc_get_property(int number, acc_device_t type, acc_device_property_t property)
{
    (void)number;
    return property == acc_property_shared_memory_support && HOLE_ACC_means_host(type);
}

HOLE_ACC_FUNCTION const char *acc_get_property_string(int number, acc_device_t type, acc_device_property_t property)
{
    if (number >= acc_get_num_devices(type))
        return 0;
    if (property == acc_property_name)
        return HOLE_ACC_means_host(type) ? "host" : "OpenMP device";
    return property == acc_property_vendor ? "unknown" : property == acc_property_driver ? "OpenMP" : 0;
}

HOLE_ACC_FUNCTION void *acc_pcopyin(void *data, __SIZE_TYPE__ bytes)
{
    return acc_copyin(data, bytes);
}

HOLE_ACC_FUNCTION void *acc_present_or_copyin(void *data, __SIZE_TYPE__ bytes)
{
    return acc_copyin(data, bytes);
}

HOLE_ACC_FUNCTION void *acc_pcreate(void *data, __SIZE_TYPE__ bytes)
{
    return acc_create(data, bytes);
}

HOLE_ACC_FUNCTION void *acc_present_or_create(void *data, __SIZE_TYPE__ bytes)
{
    return acc_create(data, bytes);
}

HOLE_ACC_FUNCTION void acc_copyin_async(void *data, __SIZE_TYPE__ bytes, int queue)
{
    (void)queue;
    acc_copyin(data, bytes);
}

HOLE_ACC_FUNCTION void acc_create_async(void *data, __SIZE_TYPE__ bytes, int queue)
{
    (void)queue;
    acc_create(data, bytes);
}

HOLE_ACC_FUNCTION void acc_copyout_async(void *data, __SIZE_TYPE__ bytes, int queue)
{
    (void)queue;
    acc_copyout(data, bytes);
}

HOLE_ACC_FUNCTION void acc_copyout_finalize_async(void *data, __SIZE_TYPE__ bytes, int queue)
{
    (void)queue;
    acc_copyout_finalize(data, bytes);
}

HOLE_ACC_FUNCTION void acc_delete_async(void *data, __SIZE_TYPE__ bytes, int queue)
{
    (void)queue;
    acc_delete(data, bytes);
}

HOLE_ACC_FUNCTION void acc_delete_finalize_async(void *data, __SIZE_TYPE__ bytes, int queue)
{
    (void)queue;
    acc_delete_finalize(data, bytes);
}

HOLE_ACC_FUNCTION void acc_update_device_async(void *data, __SIZE_TYPE__ bytes, int queue)
{
    (void)queue;
    acc_update_device(data, bytes);
}

HOLE_ACC_FUNCTION void acc_update_self_async(void *data, __SIZE_TYPE__ bytes, int queue)
{
    (void)queue;
    acc_update_self(data, bytes);
}

HOLE_ACC_FUNCTION void acc_memcpy_to_device_async(void *to, void *from, __SIZE_TYPE__ bytes, int queue)
{
    (void)queue;
    acc_memcpy_to_device(to, from, bytes);
}

HOLE_ACC_FUNCTION void acc_memcpy_from_device_async(void *to, void *from, __SIZE_TYPE__ bytes, int queue)
{
    (void)queue;
    acc_memcpy_from_device(to, from, bytes);
}

HOLE_ACC_FUNCTION void acc_memcpy_device_async(void *to, void *from, __SIZE_TYPE__ bytes, int queue)
{
    (void)queue;
    acc_memcpy_device(to, from, bytes);
}

HOLE_ACC_FUNCTION void acc_memcpy_d2d_async(void *to, void *from, __SIZE_TYPE__ bytes, int to_number, int from_number, int queue)
{
    (void)queue;
    acc_memcpy_d2d(to, from, bytes, to_number, from_number);
}

HOLE_ACC_FUNCTION void acc_attach_async(void **pointer, int queue)
{
    (void)queue;
    acc_attach(pointer);
}

HOLE_ACC_FUNCTION void acc_detach_async(void **pointer, int queue)
{
    (void)queue;
    acc_detach(pointer);
}

HOLE_ACC_FUNCTION void acc_detach_finalize_async(void **pointer, int queue)
{
    (void)queue;
    acc_detach_finalize(pointer);
}
