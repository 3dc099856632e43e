import java.util.Scanner;

public class Coins {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int[] coins = new int[in.nextInt()];
        int s = in.nextInt();
        for (int i = 0; i < coins.length; i++) coins[i] = in.nextInt();

        int[] fewest = new int[s + 1];
        for (int amount = 1; amount <= s; amount++) {
            int best = -1;
            for (int coin : coins) {
                if (coin > amount || fewest[amount - coin] == -1) continue;
                int count = fewest[amount - coin] + 1;
                if (best == -1 || count < best) best = count;
            }
            fewest[amount] = best;
        }
        System.out.println(fewest[s]);
    }
}
