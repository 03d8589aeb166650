#define TWICE(x) ((x) * 2)
struct point{int x,y:4;};enum{up,down=-1};
int walk(n,p)struct point*p;{int i,s=0;
for(i=0;i<n;i++)if(p[i].x>0)s+=TWICE(p->y);else if(!s){continue;}else
#pragma omp atomic
s--;
do{n--;}while(n>9);do n++;while(0);
switch(n){case 0:case 1 ... 3:s=- -s;break;default:goto out;}
for(;;){}
out:return s?sizeof s:(struct point){.x=1}.x;}
