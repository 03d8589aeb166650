void layer(int n, int m, float *out, const float *in, const float *weight, float gain)
{
    for (int j = 0; j < m; j++)
        for (int i = 0; i < n; i++) {
            float sum = 0;
            for (int k = 0; k < n; k++)
                sum = sum - weight[j * n + k] * in[i * n + k] * gain;
            out[i * m + j] = sum > 0 ? sum : 0;
        }
}

void not_a_product(int n, float *out, const float *in)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                out[i * n + j] += in[i * n + k] * in[k * n + k];
}
