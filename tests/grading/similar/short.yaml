# The body of `main` in short Java programs, each of which prints the mean of some numbers in its own way.
for-loop: |
  Scanner in = new Scanner(System.in);
  int count = in.nextInt();
  double sum = 0;
  for (int i = 0; i < count; i++) {
      sum += in.nextDouble();
  }
  System.out.println(sum / count);
for-from-one: |
  Scanner sc = new Scanner(System.in);
  int n = sc.nextInt();
  long s = 0;
  for (int i = 1; i <= n; i++) {
      int x = sc.nextInt();
      s = s + x;
  }
  System.out.println((double) s / n);
array: |
  Scanner sc = new Scanner(System.in);
  int n = sc.nextInt();
  int[] a = new int[n];
  for (int i = 0; i < n; i++) {
      a[i] = sc.nextInt();
  }
  double sum = 0;
  for (int i = 0; i < n; i++) {
      sum += a[i];
  }
  System.out.println(sum / n);
for-each: |
  Scanner input = new Scanner(System.in);
  double[] values = new double[input.nextInt()];
  for (int i = 0; i < values.length; i++) {
      values[i] = input.nextDouble();
  }
  double total = 0;
  for (double value : values) {
      total += value;
  }
  System.out.printf("%.2f", total / values.length);
count-down: |
  Scanner in = new Scanner(System.in);
  int n = in.nextInt();
  int left = n;
  double sum = 0;
  while (left-- > 0) {
      sum += in.nextInt();
  }
  System.out.println(sum / n);
to-the-end: |
  Scanner in = new Scanner(System.in);
  in.nextInt();
  int seen = 0;
  double sum = 0.0;
  while (in.hasNextInt()) {
      sum += in.nextInt();
      seen++;
  }
  System.out.println(sum / seen);
list: |
  Scanner sc = new Scanner(System.in);
  int n = sc.nextInt();
  List<Integer> all = new ArrayList<>();
  while (all.size() < n) {
      all.add(sc.nextInt());
  }
  System.out.println(all.stream().mapToInt(x -> x).average().orElse(0));
split: |
  Scanner sc = new Scanner(System.in);
  sc.nextLine();
  String[] words = sc.nextLine().trim().split(" ");
  double sum = 0;
  for (String word : words) {
      sum += Double.parseDouble(word);
  }
  System.out.println(sum / words.length);
shares: |
  Scanner in = new Scanner(System.in);
  int n = in.nextInt();
  double mean = 0;
  for (int i = 0; i < n; i++) {
      mean += in.nextDouble() / n;
  }
  System.out.println(mean);
guarded: |
  Scanner scanner = new Scanner(System.in);
  int n = scanner.nextInt();
  if (n == 0) {
      System.out.println(0);
      return;
  }
  double sum = 0;
  for (int i = 0; i < n; i++) {
      sum += scanner.nextDouble();
  }
  double mean = sum / n;
  System.out.println(mean);
  scanner.close();
