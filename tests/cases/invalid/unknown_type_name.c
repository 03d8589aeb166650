// error-line: 5
// error-word: unknown type name
int main(void)
{
    uint32_t total = 0;
    return total;
}
